// A reminder of the query language.
import './query-help.css';

const FORMS = [
  ['add', 'part of a name, or a class, in any case'],
  ['V_*_e32', 'a whole name; * is any text'],
  ['name:ADD', 'exactly this name'],
  ['class:Register', 'derives from this class'],
  ['defm:Arith', 'made by this multiclass'],
  ['file:A.td  from:A.td:12', 'made in this file, or by this line'],
  ['uses:GPR', 'refers to this def'],
  ['has:Size  is:anonymous', 'has this field; has no name of its own'],
  ['Size=4  Size!=4  Size>2', 'by a field’s value; ? is unset'],
  ['Asm~mov', 'the field’s text contains this'],
  ['Needs=HasV  Needs=[]', 'a list or dag holds this; is empty'],
  ['Type.Size=32', 'through a reference'],
  ['Inst{6-0}=0b0110011', 'by a range of bits'],
  ['a b  a | b  !a', 'both; either; not'],
];

export function QueryHelp() {
  return (
    <div class="query-help" role="group" aria-label="Filter syntax" tabIndex={0}>
      <dl>
        {FORMS.map(([form, meaning]) => (
          <>
            <dt class="mono">{form}</dt>
            <dd class="muted">{meaning}</dd>
          </>
        ))}
      </dl>
    </div>
  );
}
