def A { string S = "never closed; }
}
def B { string S = “curly”; int N = 123456789012345678901; }
def C { string S = "\q"; list<int> L = [1][0..0]; }
def D { int N = 4 * 2; }
#define WITH_VALUE 1
#else
/* open /* twice */
