import cmd
from .board import Board
class Shell(cmd.Cmd):
    prompt="(life) "
    g=0
    def emptyline(self): pass
    def onecmd(self,l):
        if l in("-1","EOF"): return True
        if l[1:].isdigit() and l[0] in "#+":
            self.g=int(l[1:])+(self.g if l[0]=="+" else 0)
            print(b.after(self.g))
        else: print("*** Unknown syntax:",l)
print("***********\n*  LIFE   *\n***********")
b=Board({(y,x) for y in range(3,8) for x,c in enumerate(input(),3) if c=="0"})
print(b)
Shell().cmdloop()
