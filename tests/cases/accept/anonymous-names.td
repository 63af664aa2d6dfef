// An anonymous def in a loop is renamed when its name is taken, and its `NAME` follows.
class Tag { string Own = NAME; }
foreach i = 0...2 in
  def : Tag;
multiclass Unused { def : Tag; }
multiclass Twins { def _a : Tag; def NAME#"_b" : Tag; def Left#NAME : Tag; }
defm : Twins;
foreach i = 0...1 in
  defm : Twins;
