from lookaround_play.cli.main import main

main()
