program Life;
uses crt;
type grid=array[0..12,0..12] of byte;
var s,a,b:grid; l:string; x,y,e:integer; g,n:longint;
procedure show;
var k:longint; i,j,c:integer;
begin
  a:=s;
  for k:=1 to g do begin
    b:=a;
    for x:=1 to 11 do for y:=1 to 11 do begin
      c:=0;
      for i:=-1 to 1 do for j:=-1 to 1 do c:=c+b[x+i,y+j];
      if (c=3) or ((c=4) and (b[x,y]=1)) then a[x,y]:=1 else a[x,y]:=0
    end
  end;
  clrscr; write('Generation ',g);
  for x:=1 to 11 do for y:=1 to 11 do begin
    gotoxy(10+2*x,2+y);
    if a[x,y]=1 then write('O') else write('.')
  end;
  gotoxy(1,16); write('Command? ')
end;
begin
  clrscr; fillchar(s,sizeof(s),0);
  for y:=1 to 5 do begin readln(l); for x:=1 to 5 do if l[x]='0' then s[x+3,y+3]:=1 end;
  g:=0; show;
  repeat
    readln(l);
    if (length(l)>1) and (l[1] in ['#','+']) and (l[2] in ['0'..'9']) then begin
      val(copy(l,2,20),n,e);
      if e=0 then begin if l[1]='#' then g:=n else g:=g+n; show end
    end
  until l='-1'
end.
