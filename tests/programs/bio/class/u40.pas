program life;
type t=array[0..12,0..12] of integer;
var first,a,b:t; s:string; x,y,k,n,m,e:integer;
procedure show;
begin
  for y:=1 to 11 do begin for x:=1 to 11 do if a[y,x]=1 then write('0') else write('.'); writeln end
end;
begin
  for y:=1 to 5 do begin readln(s); for x:=1 to 5 do if s[x]='0' then first[y+3,x+3]:=1 end;
  a:=first; show;
  repeat
    readln(s); val(copy(s,2,9),m,e);
    if (length(s)>1) and (e=0) and (s[2] in ['0'..'9']) and (s[1] in ['#','+']) then begin
      for k:=1 to m do begin
        b:=a;
        for y:=1 to 11 do for x:=1 to 11 do begin
          n:=b[y-1,x-1]+b[y-1,x]+b[y-1,x+1]+b[y,x-1]+b[y,x+1]+b[y+1,x-1]+b[y+1,x]+b[y+1,x+1];
          if n=3 then a[y,x]:=1 else if n<>2 then a[y,x]:=0
        end
      end;
      show
    end
  until s='-1'
end.
