package bio;
import java.io.*;
public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in=new BufferedReader(new InputStreamReader(System.in));
        Board start=new Board();
        for(int i=0;i<5;i++){String s=in.readLine();for(int j=0;j<5;j++)start.c[i+4][j+4]=s.charAt(j)=='0'?1:0;}
        System.out.println(start);
        int g=0;String s;
        while(!(s=in.readLine()).equals("-1")){
            if(!s.matches("[#+]\\d+"))continue;
            g=(s.startsWith("+")?g:0)+Integer.parseInt(s.substring(1));
            System.out.println(start.after(g,3,12));
        }
    }
}
