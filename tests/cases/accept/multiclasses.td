class Op<string text> { string Text = text; }
class Slow { int Cycles = 8; }
multiclass Sizes<string stem, list<int> widths = [8]> {
  foreach width = widths in
    if !gt(width, 8) then
      def _w#width : Op<stem # width>;
    else
      def _byte : Op<stem>;
  assert !not(!empty(widths)), "no widths for " # NAME;
}
multiclass Signed<string stem> : Sizes<stem> {
  defm _s : Sizes<"s" # stem, widths = [16, 32]>, Slow;
}
defset list<Op> Multiplies = {
  defm Mul : Signed<"mul">;
}
def Summary { list<Op> All = Multiplies; }
