const fs=require('fs');
function input(){let s='',b=Buffer.alloc(1);
 for(;;){try{if(!fs.readSync(0,b,0,1))process.exit()}catch(e){if(e.code=='EAGAIN')continue;throw e}
  if(b[0]==10)return s.trim();s+=b}}
var first=[];
for(var i=0;i<11;i++)first.push(Array(11).fill(0));
for(i=0;i<5;i++){var l=input();for(var j=0;j<5;j++)first[i+3][j+3]=l[j]=='0'?1:0}
function gen(n){var b=first;
 while(n--)b=b.map((r,y)=>r.map((v,x)=>{var c=-v;
  for(var p of [y-1,y,y+1])for(var q of [x-1,x,x+1])c+=b[p]&&b[p][q]||0;
  return c==3||c+v==3?1:0}));
 console.table(b)}
var at=0;gen(0);
while((l=input())!='-1'){
 if(/^#\d+$/.test(l))gen(at=+l.slice(1));
 else if(/^\+\d+$/.test(l))gen(at+=+l);
}
