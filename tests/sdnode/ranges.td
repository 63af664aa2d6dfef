// Which numbers a profile has. Profiles are checked whether or not a node uses them.
include "tdlab/sdnode.td"

def Last : SDTypeProfile<1, 2, [SDTCisInt<2>]>;
def PastTheEnd : SDTypeProfile<1, 2, [SDTCisInt<3>]>;
def OtherPastTheEnd : SDTypeProfile<1, 1, [SDTCisSameAs<0, 2>]>;
def Negative : SDTypeProfile<1, -1, [SDTCisInt<-1>]>;
def Open : SDTypeProfile<0, -1, [SDTCisInt<9000000000>]>;
def Nothing : SDTypeProfile<0, 0, [SDTCisPtrTy<0>]>;
def Huge : SDTypeProfile<9223372036854775807, 9223372036854775807, [SDTCisInt<0>]>;

// One finding, however many nodes share the profile.
def a : SDNode<"ToyISD::A", PastTheEnd>;
def b : SDNode<"ToyISD::B", PastTheEnd>;
def open : SDNode<"ToyISD::OPEN", Open>;
def huge : SDNode<"ToyISD::HUGE", Huge>;

def Wrapped : SDTypeProfile<0, 1, [SDTCisInt<0>,
                                   SDTCisInt<1>]>;
