unit OneBased;
{$mode objfpc}
interface
uses LifeTypes;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
implementation
var keep: array of Byte;
function V(row, x: LongInt): LongInt; inline;
begin V := keep[row + x shr 3 + 1] shr (7 - x and 7) and 1 end;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
var i, x, y, a, b, c, l, r, rule, flips: LongInt; mem: PByte;
begin
  Result := 0; if numGenerations = 0 then Exit;
  mem := PByte(cells.baseAddr);
  with cells, bounds do begin
    SetLength(keep, LongInt(rowBytes) * bottom + 1);
    repeat
      for i := 0 to High(keep) do keep[i] := mem[i - 1];
      flips := 0; Inc(Result);
      for y := 0 to bottom - 1 do begin
        a := (y + bottom - 1) mod bottom * rowBytes; b := y * rowBytes; c := (y + 1) mod bottom * rowBytes; l := right - 1;
        for x := 0 to right - 1 do begin
          r := x + 1; if r = right then r := 0;
          rule := birthRules; if V(b, x) = 1 then rule := deathRules;
          if Odd(rule shr (V(a,l) + V(a,x) + V(a,r) + V(b,l) + V(b,r) + V(c,l) + V(c,x) + V(c,r))) then begin
            mem[b + x shr 3] := mem[b + x shr 3] xor (128 shr (x and 7)); Inc(flips)
          end;
          l := x
        end
      end
    until (flips = 0) or (Result = numGenerations)
  end;
  keep := nil
end;
end.
