unit Shared;
{$mode objfpc}
interface
uses LifeTypes;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
implementation
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
var cur, next: array of Byte; x, y, i, j, n, w, h, k: LongInt; moved: Boolean;
  function At(a, b: LongInt): LongInt; inline;
  begin
    if a < 0 then a += w else if a >= w then a -= w;
    if b < 0 then b += h else if b >= h then b -= h;
    Result := cur[b * cells.rowBytes + a shr 3] shr (7 - a and 7) and 1
  end;
begin
  w := cells.bounds.right; h := cells.bounds.bottom; Result := 0; moved := True;
  SetLength(cur, h * cells.rowBytes); Move(cells.baseAddr^, cur[0], Length(cur));
  while moved and (Result < numGenerations) do begin
    next := cur; moved := False; Inc(Result);
    for y := 0 to h - 1 do for x := 0 to w - 1 do begin
      n := -At(x, y);
      for j := y - 1 to y + 1 do for i := x - 1 to x + 1 do Inc(n, At(i, j));
      if At(x, y) = 1 then k := deathRules else k := birthRules;
      if Odd(k shr n) then begin k := y * cells.rowBytes + x shr 3; next[k] := next[k] xor (128 shr (x and 7)); moved := True end
    end;
    cur := next
  end;
  Move(cur[0], cells.baseAddr^, Length(cur))
end;
end.
