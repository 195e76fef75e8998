unit SetLife;
interface
uses LifeTypes;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
implementation
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
var lives: array[0..1] of set of 0..8; g: array of Byte; w, h, x, y, u, d, l, r, t: LongInt; p: PByte; same: Boolean;
begin
  lives[0] := []; lives[1] := []; p := PByte(cells.baseAddr);
  for x := 0 to 8 do begin
    if Odd(birthRules shr x) then Include(lives[0], x);
    if Odd(deathRules shr x) then Include(lives[1], x)
  end;
  w := cells.bounds.right; h := cells.bounds.bottom; SetLength(g, w * h); t := 0; same := false;
  while (t < numGenerations) and not same do begin
    for y := 0 to h - 1 do for x := 0 to w - 1 do g[y * w + x] := p[y * cells.rowBytes + x div 8] shr (7 - x mod 8) and 1;
    same := true; t := t + 1;
    for y := 0 to h - 1 do for x := 0 to w - 1 do begin
      u := (y + h - 1) mod h * w; d := (y + 1) mod h * w; l := (x + w - 1) mod w; r := (x + 1) mod w;
      if Ord((g[u+l] + g[u+x] + g[u+r] + g[y*w+l] + g[y*w+r] + g[d+l] + g[d+x] + g[d+r]) in lives[g[y*w+x]]) <> g[y*w+x] then begin
        u := y * cells.rowBytes + x div 8; p[u] := p[u] xor (128 shr (x mod 8)); same := false
      end
    end
  end;
  PropagateLife := t
end;
end.
