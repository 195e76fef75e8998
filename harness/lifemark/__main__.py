from lifemark.cli import main

main()
