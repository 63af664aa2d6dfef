

include   "lamps.td"   
class Lamp < int watts,string colour="white" >:Base<1 , 2>,Other{
int Watts=watts ;
	bits< 8 >Code={0,1,0,1, 0,1,0,1};
      let Code { 3-0 }=0b1010;
list< int > All=[ 1,2 , ];
dag Use=( set GPR : $rd,( add  ? : $a,$b ) );
int Sum= !add ( 1,!cast < int > ( Desk . Watts ) , All [ 0 ] );
string Name=NAME#"_" # colour;
int Sign = !cond(!lt(Sum,0):-1, true : 1);
list<bits<1>> Nested = [ {1} ];
}





def:Pat<1>;//trailing   
def Desk:Lamp<colour="red",/*watts=*/4>{int A=1;int B=2;}
foreach i={0-3,7...9} in def R#i{}
