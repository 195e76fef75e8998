let buf='',rows=[],g=0;
const keys=['0️⃣','1️⃣','2️⃣','3️⃣','4️⃣','5️⃣','6️⃣','7️⃣','8️⃣','9️⃣','🔟'];
function show(){
  let b=[...Array(121)].map((_,i)=>+(rows[(i/11|0)-3]?.[i%11-3]==='0'));
  for(let k=0;k<g;k++){const on=b.flatMap((v,i)=>v?[i]:[]);
    b=b.map((v,i)=>{const n=on.filter(j=>j!=i&&Math.abs(i%11-j%11)<2&&Math.abs((i/11|0)-(j/11|0))<2).length;return +(n==3||n==2&&v==1)})}
  keys.forEach((k,y)=>console.log(k+' '+b.slice(y*11,y*11+11).map(v=>v?'❤️':'🖤').join('')));
}
process.stdin.on('data',d=>{
  const ls=(buf+d).split('\n');buf=ls.pop();
  for(const l of ls){let m;
    if(rows.length<5){if(rows.push(l)==5)show()}
    else if(l=='-1')process.stdin.destroy();
    else if(m=l.match(/^([#+])(\d+)$/)){g=m[1]=='#'?+m[2]:g+ +m[2];show()}
  }
});
