import {createInterface} from 'node:readline/promises';
import {after} from './lib/life.mjs';
const rl=createInterface({input:process.stdin});
const it=rl[Symbol.asyncIterator]();
const ask=async q=>{process.stdout.write(q);return (await it.next()).value??'-1'};
const b=[...Array(11)].map(()=>Array(11).fill(0));
for(let y=3;y<8;y++)[...await ask('row: ')].forEach((c,x)=>b[y][x+3]=+(c=='0'));
let g=0,c;
console.log('generation',g,b);
while((c=await ask('> '))!='-1')if(/^[#+]\d+$/.test(c)){g=Number(c.slice(1))+(c[0]=='+'?g:0);console.log('generation',g,after(b,g))}
rl.close();
