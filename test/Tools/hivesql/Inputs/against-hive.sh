# Reads $SOURCE, where real Hive ran the script $1, and compares it with a home where hivec did.
set -eux

hivec --home own -S -d data="$PWD/data" -f "$1"
hivesql --home own diff "$SOURCE" --all-partitions | count 0

hivesql sql '*' --from "$SOURCE" --all-partitions > all.hql
hivec --home printed -S -f all.hql
hivesql --home printed diff own --all-partitions | count 0

hivesql --home copied synctab '*' --from "$SOURCE" | grep -x "created shop.sales, added 2 partitions"
hivec --home copied -S -e "select n from shop.a_count" | grep -x 0

hivesql loc 'data/late$' --from "$SOURCE" | grep -x "default.logs/dt=2010-07-20.file:.*/data/late"
seq 3 > data/late/rows
hivesql hdfswc logs --from "$SOURCE" | grep -x 3

[[ $SOURCE == *reader@* ]] || exit 0 # The metastore protocol has no login.
not hivesql sql '*' --from "${SOURCE/reader@/reader:wrong-password@}" 2> refused
grep "cannot connect" refused
not grep wrong-password refused
