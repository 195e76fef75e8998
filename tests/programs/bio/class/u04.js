const rl=require('readline').createInterface({input:process.stdin});
const step=b=>b.map((r,y)=>r.map((v,x)=>{
  let n=0;
  for(let i=-1;i<2;i++)for(let j=-1;j<2;j++)if((i||j)&&b[y+i]?.[x+j]=='0')n++;
  return n==3||n==2&&v=='0'?'0':'.';
}));
(async()=>{
  let h=[Array.from({length:11},()=>Array(11).fill('.'))],k=0,g=0;
  for await(const l of rl){
    if(k<5){h[0][3+k++].splice(3,5,...l);if(k==5)console.log(h[0]);continue}
    if(l=='-1')process.exit();
    if(!/^[#+]\d+$/.test(l))continue;
    g=(l[0]=='+'?g:0)+ +l.slice(1);
    while(!h[g])h.push(step(h.at(-1)));
    console.log(h[g]);
  }
})();
