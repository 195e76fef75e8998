unit entry;
{$mode objfpc}{$H+}
interface
uses LifeTypes;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
implementation
uses snaps;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
var s: TSnap; x, y, r: LongInt; p: PByte; go: Boolean;
begin
  Result := 0; go := True;
  while go and (Result < numGenerations) do begin
    s := TSnap.Create(cells); go := False;
    try
      for y := 0 to cells.bounds.bottom - 1 do for x := 0 to cells.bounds.right - 1 do begin
        if s.Bit(x, y) = 1 then r := deathRules else r := birthRules;
        if Odd(r shr (s.Three(x, y - 1) + s.Three(x, y + 1) + s.Bit(x - 1, y) + s.Bit(x + 1, y))) then begin
          p := PByte(cells.baseAddr) + y * cells.rowBytes + x div 8; p^ := p^ xor (128 shr (x mod 8)); go := True;
        end;
      end;
    finally s.Free end;
    Inc(Result);
  end;
end;
end.
