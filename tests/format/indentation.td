multiclass Pair<int w> {
// The left one.
def Left:Lamp<w,
              "white">;
        foreach i = [1, 2] in
        def _#i : Lamp<i,
        "red"> {
            let Code = [{
     return   0;   
            }];
// let Old = 1;
            let List = [
            1,
            2
            ];
        }
if w then {
def A;
}
else if 1 then
def B;
}

let Watts = 1 in {
def Flush;
}
let Watts = 1 in {
      def Indented;
#ifdef MORE
      def More;
#endif
}
let Watts = 1 in
def One;
class Wide
{
/* A comment
   of lines. */
 int X;
}
// tdlab fmt off
def   Kept:Lamp< 1 >  ;
// tdlab fmt on
def   Mended:Lamp< 1 >  ;
