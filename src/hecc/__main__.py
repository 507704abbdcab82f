from hecc.cli import main

main()
