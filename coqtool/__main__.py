from coqtool.cli.main import main

main()
