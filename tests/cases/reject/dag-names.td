def mul; def i32;
defvar a = (i32:mul 1, 2);
defvar b = (mul:i32 1, 2);
defvar c = (mul i32:x);
defvar d = (mul $x:i32);
