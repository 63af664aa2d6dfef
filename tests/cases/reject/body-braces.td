class Lamp { int Watts = 0; int Volts = 0; }
def NeverOpened : Lamp
  let Watts = 1;
  let Volts = 2;
}
def ClosedTooSoon : Lamp {}
  let Watts = 1;
  int Amps = 3;
  let Volts = 2;
}
def Sound : Lamp;
