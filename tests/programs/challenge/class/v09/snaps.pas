unit snaps;
{$mode objfpc}
interface
uses LifeTypes;
type TSnap = class
  data: array of Byte; m: BitMap;
  constructor Create(const b: BitMap);
  function Bit(x, y: LongInt): LongInt; inline;
  function Three(x, y: LongInt): LongInt;
end;
implementation
constructor TSnap.Create(const b: BitMap);
begin m := b; SetLength(data, LongInt(b.rowBytes) * b.bounds.bottom); Move(b.baseAddr^, data[0], Length(data)) end;
function TSnap.Bit(x, y: LongInt): LongInt;
begin
  if x < 0 then x := m.bounds.right - 1 else if x = m.bounds.right then x := 0;
  if y < 0 then y := m.bounds.bottom - 1 else if y = m.bounds.bottom then y := 0;
  Result := (data[y * m.rowBytes + x shr 3] shr (7 - x and 7)) and 1
end;
function TSnap.Three(x, y: LongInt): LongInt;
begin Result := Bit(x - 1, y) + Bit(x, y) + Bit(x + 1, y) end;
end.
