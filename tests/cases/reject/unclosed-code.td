class Note { code Text; }
def A : Note { let Text = [{ one ; }
def B : Note { let Text = [{ two }]; }
def C { Note First = B; }
