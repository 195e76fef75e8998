import java.io.*;import java.util.*;
public class Life {
  static int g=0;static int[][] s=new int[13][13];static PrintStream o;
  static int[][] at(int k){
    int[][] b=s;
    for(;k>0;k--){int[][] t=new int[13][13];
      for(int y=1;y<12;y++)for(int x=1;x<12;x++){int n=0;for(int d=0;d<9;d++)if(d!=4)n+=b[y+d/3-1][x+d%3-1];t[y][x]=n==3?1:n==2?b[y][x]:0;}
      b=t;}
    return b;}
  static void p(){int[][] b=at(g);for(int y=1;y<12;y++){for(int x=1;x<12;x++)o.print((b[y][x]>0?"\u25a0":"\u00b7")+"\t");o.print("\r\n\r\n");}o.println("What next?");}
  public static void main(String[] z)throws Exception{
    o=new PrintStream(System.out,true,"ISO-8859-1");
    var r=new BufferedReader(new InputStreamReader(System.in));
    for(int y=4;y<9;y++){var l=r.readLine();for(int x=0;x<5;x++)if(l.charAt(x)==48)s[y][x+4]=1;}
    p();
    r.lines().takeWhile(l->!l.equals("-1")).filter(l->l.matches("[+#][0-9]+")).forEach(l->{if(l.charAt(0)=='#')g=0;g+=Integer.parseInt(l.substring(1));p();});
  }
}
