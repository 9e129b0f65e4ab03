# Records demo.gif. From the project's folder, after `cargo build --release`: vhs docs/demo.tape
Output docs/demo.gif
Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set LineHeight 1.0
Set LetterSpacing 0
Set Width 810
Set Height 520
Set Padding 14
Set Framerate 20
Set TypingSpeed 520ms

Hide
Type@1ms `export PATH=$PWD/target/release:$PATH WORDPLAY_DB=$(mktemp -d)/demo.db; clear`
Enter
Type@1ms `wordplay hangman --player Red --theme animals --seed 45; clear; wordplay`
Enter
Sleep 1s
Show
Sleep 700ms
Type "eansipotgu"
Sleep 2.5s
Escape
Sleep 1.8s

Type "3"
Type@60ms "1"
Type@150ms "Blue"
Enter@200ms
Type@200ms "n"
Type@150ms "Gold"
Enter@700ms
Enter@900ms
Enter@700ms
Type "giraxffe"
Sleep 3s
