const D=[[0,1],[1,0],[0,-1],[-1,0],[1,1],[1,-1],[-1,1],[-1,-1]];
export function after(b,n){
  while(n--)b=b.map((r,y)=>r.map((v,x)=>{const k=D.filter(([p,q])=>b[y+p]?.[x+q]).length;return k==3?1:k==2?v:0}));
  return b;
}
