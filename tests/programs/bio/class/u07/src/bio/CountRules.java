package bio;
public class CountRules {
    public static void main(String[] a){
        Board b=new Board();int n=0;
        for(int i=0;i<25;i++)b.c[4+i/5][4+i%5]=1;
        for(int i=0;i<9;i++)for(int s=0;s<512;s++)if(!b.after(5,i,s).toString().contains("X"))n++;
        System.out.println(n);
    }
}
