program q2;
{$mode objfpc}{$H+}
uses sysutils;
var st,cur,old:array[0..12,0..12] of boolean; s:string; r,c,gen,n:integer;
procedure draw;
var k,d,t:integer;
begin
 cur:=st;
 for k:=1 to gen do begin old:=cur;
  for r:=1 to 11 do for c:=1 to 11 do begin t:=0;
   for d:=0 to 8 do if (d<>4) and old[r-1+d div 3,c-1+d mod 3] then inc(t);
   cur[r,c]:=(t=3) or (old[r,c] and (t=2)) end end;
 writeln(#201,stringofchar(#205,22),#187);
 for r:=1 to 11 do begin write(#186);
  for c:=1 to 11 do if cur[r,c] then write(#219#219) else write(#176#176);
  writeln(#186) end;
 writeln(#200,stringofchar(#205,22),#188)
end;
begin
 for r:=4 to 8 do begin readln(s); for c:=1 to 5 do st[r,c+3]:=s[c]='0' end;
 draw;
 repeat readln(s);
  if (length(s)>1) and (s[1] in ['#','+']) and (s[2] in ['0'..'9']) and trystrtoint(copy(s,2,99),n) then begin
   if s[1]='+' then gen:=gen+n else gen:=n; draw end
 until s='-1';
 write('Press Enter to quit'); readln
end.
