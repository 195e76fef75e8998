#include <stdio.h>
#include <string.h>
int s[13][13],a[13][13],t[13][13];
void go(int n){
 int i,j,c;
 memcpy(a,s,sizeof a);
 printf("Generation %d\n-----------\n\n",n);
 while(n--){
  for(i=1;i<12;i++)for(j=1;j<12;j++){
   c=a[i-1][j-1]+a[i-1][j]+a[i-1][j+1]+a[i][j-1]+a[i][j+1]+a[i+1][j-1]+a[i+1][j]+a[i+1][j+1];
   t[i][j]=c==3||(c==2&&a[i][j]);}
  memcpy(a,t,sizeof a);}
 for(i=1;i<12;i++){for(j=1;j<12;j++)putchar(a[i][j]?'#':'-');puts("");}
 puts("\n-----------");
}
int main(){
 char w[999],ch;int i,j,g=0,n;
 for(i=0;i<5;i++)for(j=0;j<5;j++){scanf(" %c",&ch);s[i+4][j+4]=ch=='0';}
 go(0);
 while(scanf("%998s",w)==1&&strcmp(w,"-1")){
  if(!w[1]||strspn(w+1,"0123456789")!=strlen(w+1))continue;
  sscanf(w+1,"%d",&n);
  if(*w=='#')go(g=n);
  if(*w=='+')go(g+=n);
 }
 return 0;
}
