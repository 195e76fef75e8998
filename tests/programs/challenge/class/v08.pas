unit Colony;
{$MODE DELPHI}{$POINTERMATH ON}
interface
uses SysUtils, LifeTypes;
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
implementation
function PropagateLife(cells: BitMap; numGenerations: LongInt; birthRules, deathRules: Integer): LongInt;
var G: array of array of Byte; W, H, X, Y, N, T: Integer; P: PByte; Still: Boolean; Rules: array[0..1] of Integer;
begin
  W := cells.bounds.right; H := cells.bounds.bottom; P := PByte(cells.baseAddr);
  Rules[0] := birthRules; Rules[1] := deathRules;
  SetLength(G, H + 2, W + 2);
  for T := 1 to numGenerations do begin
    for Y := 1 to H do begin
      for X := 0 to W - 1 do G[Y, X + 1] := (P[(Y - 1) * cells.rowBytes + X shr 3] shr (7 - X and 7)) and 1;
      G[Y, 0] := G[Y, W]; G[Y, W + 1] := G[Y, 1];
    end;
    G[0] := G[H]; G[H + 1] := G[1]; Still := True;
    for Y := 1 to H do for X := 1 to W do begin
      N := G[Y-1,X-1] + G[Y-1,X] + G[Y-1,X+1] + G[Y,X-1] + G[Y,X+1] + G[Y+1,X-1] + G[Y+1,X] + G[Y+1,X+1];
      if Rules[G[Y, X]] and (1 shl N) <> 0 then begin
        N := (Y - 1) * cells.rowBytes + (X - 1) shr 3;
        P[N] := P[N] xor ($80 shr ((X - 1) and 7)); Still := False;
      end;
    end;
    if Still then Exit(T);
  end;
  Result := numGenerations;
end;
initialization
  WriteLn(Format('Colony %d.%d', [1, 0]));
end.
