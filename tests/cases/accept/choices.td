// `!if` resolves one arm and `!cond` all, which shows in the records that class calls leave behind.
class Note<string text> { string Text = text; }
class Pick<bit loud, string word> {
  Note Lazy = !if(loud, Note<word # "!">, Note<word # ".">);
  Note Eager = !cond(loud : Note<word # "!!">, true : Note<word # "..">);
}
def Shout : Pick<1, "hey">;
def Dead { string Text = !if(0, Note<"never">.Text, "always"); }
