// To the right of `#`, a global is its own text; a local is its value.
defvar colour = "red";
def Pen;
foreach size = {1, 3-2} in {
  defvar label = colour # size # colour;
  def Pen#size# { string Label = label; string Owner = Pen # "." # 0b11; }
}
