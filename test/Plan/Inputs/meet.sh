# meet.sh MINE THEIRS: passes its input on once another copy has made the file THEIRS.
touch "$1"
for _ in $(seq 1200); do
  [ -e "$2" ] && exec cat
  sleep 0.05
done
exit 1
