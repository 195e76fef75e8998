program demo;
uses LifeTypes, entry;
var b: array[0..9] of Byte; m: BitMap;
begin
  FillChar(b, 10, 0); FillChar(m, SizeOf(m), 0); b[4] := $70;
  m.baseAddr := @b[0]; m.rowBytes := 2; m.bounds.right := 5; m.bounds.bottom := 5;
  writeln(PropagateLife(m, 3, 8, $1F3)); readln
end.
