const rl=require('readline').createInterface({input:process.stdin});
let seed=new Set(),cells,lines=0,gen=0;
function tick(){
  const count={};
  for(const k of cells){const [y,x]=k.split(',').map(Number);
    for(const p of [y-1,y,y+1])for(const q of [x-1,x,x+1])
      if((p!=y||q!=x)&&p>=0&&q>=0&&p<11&&q<11)count[[p,q]]=(count[[p,q]]||0)+1}
  cells=new Set(Object.keys(count).filter(k=>count[k]==3||count[k]==2&&cells.has(k)));gen++;
}
function draw(){for(let y=0;y<11;y++){let s='';for(let x=0;x<11;x++)s+=cells.has(y+','+x)?'■':'□';console.log(s)}}
rl.on('line',l=>{
  if(lines<5){[...l].forEach((c,x)=>c=='0'&&seed.add((lines+3)+','+(x+3)));if(++lines==5){cells=seed;draw()}return}
  if(l=='-1')process.exit(0);
  if(!/^[#+]\d+$/.test(l))return;
  const n=parseInt(l.slice(1)),target=l[0]=='#'?n:gen+n;
  if(target<gen){console.log('No time travel!');return}
  while(gen<target)tick();
  draw();
});
