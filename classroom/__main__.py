from classroom import main

main()
