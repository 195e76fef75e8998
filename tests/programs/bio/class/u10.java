import java.util.*;
public class GameOfLife {
  static boolean[][] first=new boolean[11][11];
  static void show(int g){
    boolean[][] b=first;
    for(int k=0;k<g;k++){
      boolean[][] t=new boolean[11][11];
      for(int y=0;y<11;y++)for(int x=0;x<11;x++){int n=0;
        for(int i=-1;i<2;i++)for(int j=-1;j<2;j++)try{if((i!=0||j!=0)&&b[y+i][x+j])n++;}catch(Exception e){}
        t[y][x]=n==3||n==2&&b[y][x];}
      b=t;}
    System.out.println("gen "+g+" = "+Arrays.deepToString(b));
  }
  public static void main(String[] a){
    Scanner sc=new Scanner(System.in);
    for(int i=0;i<5;i++){String s=sc.next();for(int j=0;j<5;j++)first[i+3][j+3]=s.charAt(j)=='0';}
    int g=0;show(0);
    while(sc.hasNext()){String s=sc.next();
      if(s.equals("-1"))return;
      if(s.matches("#\\d+"))show(g=Integer.parseInt(s.substring(1)));
      if(s.matches("\\+\\d+"))show(g+=Integer.parseInt(s));}
  }
}
