from course.commands import main

main()
