// The arguments of a parent multiclass are converted, and so checked, as those of a `defm` are.
multiclass Dim<bits<2> level> { def _dim { string Level = !repr(level); } }
multiclass Soft : Dim<2>;
defm Desk : Soft;

multiclass Harsh<bits<3> level> : Dim<level>;
