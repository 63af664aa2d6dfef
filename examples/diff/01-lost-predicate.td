// A predicate that gets lost
// DOT needs HasDot, yet DOT_wide assembles for a processor without it. Find
// the `let` that is to blame, mend it, and see exactly what the fix changed.
//
// 1. In Records, open DOT_wide and click Predicates to see why it is so.
// 2. In Diff, pin the baseline.
// 3. In class Wide, change SubtargetPredicate to EncodingPredicate.

def all_of;

class Feature<list<Feature> implies = []> { list<Feature> Implies = implies; }
def FeatureWide : Feature;
def FeatureDot : Feature;

class Processor<list<Feature> features> { list<Feature> Features = features; }
def Sparrow : Processor<[FeatureWide]>;
def Falcon : Processor<[FeatureWide, FeatureDot]>;

class Predicate<dag condition> { dag AssemblerCondDag = condition; }
def Always : Predicate<(all_of)>;
def HasWide : Predicate<(all_of FeatureWide)>;
def HasDot : Predicate<(all_of FeatureDot)>;

class Instruction {
  bit isPseudo = 0;
  Predicate SubtargetPredicate = Always; // What the operation needs.
  Predicate EncodingPredicate = Always;  // What its encoding needs.
  list<Predicate> Predicates =
      !filter(p, [SubtargetPredicate, EncodingPredicate], !ne(p, Always));
}

// A pseudo says what an operation is, and each real is one encoding of it.
class Pseudo : Instruction { let isPseudo = 1; }
class Real<Pseudo ps> : Instruction {
  let SubtargetPredicate = ps.SubtargetPredicate;
}
class Wide<Pseudo ps> : Real<ps> {
  let SubtargetPredicate = HasWide;
}

multiclass Encodings {
  def _short : Real<!cast<Pseudo>(NAME)>;
  def _wide : Wide<!cast<Pseudo>(NAME)>;
}

def ADD : Pseudo;
let SubtargetPredicate = HasDot in
def DOT : Pseudo;

defm ADD : Encodings;
defm DOT : Encodings;
