from passgo.cli import main

main()
