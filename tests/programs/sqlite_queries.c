// Puts SQLite through most of its engine and prints the answers.
// usage: sqlite_queries DATABASE ROWS
#include "sqlite3.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const statements[] = {
    "CREATE TABLE item(id INTEGER PRIMARY KEY, kind INT, price REAL, name TEXT, data BLOB)",
    "WITH RECURSIVE r(i, x) AS (SELECT 1, 12345 UNION ALL"
    " SELECT i + 1, (x * 1103515245 + 12345) % 2147483648 FROM r WHERE i < ?1)"
    " INSERT INTO item SELECT i, x / 7 % 97, x % 100000 / 64.0,"
    " printf('%s %x w%d', char(97 + x % 26, 945 + x / 26 % 17), x, x / 3 % 500), zeroblob(x % 90)"
    " FROM r",
    "CREATE INDEX by_kind ON item(kind, price DESC)",
    "CREATE INDEX by_name ON item(name COLLATE NOCASE)",
    "SELECT count(*), sum(kind), total(price), min(name), max(name), sum(length(data)) FROM item",
    "SELECT kind, count(*), avg(price) FROM item GROUP BY kind ORDER BY 3 DESC, 1 LIMIT 5",
    "SELECT count(*), sum(a.price - b.price) FROM item a JOIN item b ON b.id = a.id / 2 + a.kind",
    "SELECT count(*) FROM item WHERE name LIKE '%a_c%' OR name GLOB '[p-t]*w4[0-9]'",
    "SELECT sum(place * kind), max(moving) FROM (SELECT kind,"
    " rank() OVER (PARTITION BY kind ORDER BY price) AS place,"
    " sum(price) OVER (ORDER BY id ROWS 9 PRECEDING) AS moving FROM item)",
    "SELECT count(*) FROM (SELECT substr(name, 1, 5) FROM item"
    " EXCEPT SELECT upper(substr(name, 1, 5)) FROM item WHERE kind < 50)",

    "CREATE TABLE audit(id INTEGER PRIMARY KEY, change REAL) WITHOUT ROWID",
    "CREATE TRIGGER watch AFTER UPDATE ON item BEGIN INSERT INTO audit VALUES(new.id,"
    " new.price - old.price) ON CONFLICT DO UPDATE SET change = change + excluded.change; END",
    "UPDATE item SET price = price * 1.25 WHERE kind % 3 = 0",
    "BEGIN",
    "DELETE FROM item WHERE id % 2 = 0",
    "ROLLBACK",
    "DELETE FROM item WHERE id % 7 = 0",
    "SELECT count(*), total(change), (SELECT count(*) FROM item) FROM audit",

    "SELECT sum(value ->> '$.tags[1]') FROM json_each((SELECT json_group_array("
    "json_object('name', name, 'tags', json_array(id, kind))) FROM item))",
    "CREATE VIRTUAL TABLE words USING fts5(name)",
    "INSERT INTO words SELECT name FROM item",
    "SELECT count(*) FROM words WHERE words MATCH 'w12* NOT w123'",
    "CREATE VIRTUAL TABLE boxes USING rtree(id, left, right, low, high)",
    "INSERT INTO boxes SELECT id, price, price + 9, kind, kind + 2 FROM item WHERE id % 4 = 1",
    "SELECT count(*) FROM boxes WHERE left < 900 AND right > 300 AND low > 20 AND high < 60",

    "SELECT 9223372036854775807 + 1, -7 / 2, -7 % 3, 1 << 62, 0.1 + 0.2, 1e308 * 10, 5e-324",
    "SELECT CAST('12.5e3x' AS REAL), CAST(-1e30 AS INTEGER), round(2.675, 2), quote(x'00ff')",
    "SELECT printf('%.17g %,d %10.3e %q', 1 / 3.0, 1234567890, 6.02e23, 'it''s')",
    "SELECT round(sqrt(2), 12), round(pow(1.5, 20), 6), round(atan2(1, 2), 12), floor(-0.5)",
    "SELECT date('2024-01-31', '+1 month'), julianday('2000-01-01'), strftime('%j', 2460000.5)",
    "ANALYZE",
    "VACUUM",
    "PRAGMA integrity_check",
};

static int execute(sqlite3 *database, const char *text, int rows) {
  sqlite3_stmt *statement;
  if (sqlite3_prepare_v2(database, text, -1, &statement, NULL) != SQLITE_OK)
    return 0;
  if (sqlite3_bind_parameter_count(statement) == 1)
    sqlite3_bind_int(statement, 1, rows);
  while (sqlite3_step(statement) == SQLITE_ROW) {
    for (int column = 0; column < sqlite3_column_count(statement); column++) {
      const unsigned char *value = sqlite3_column_text(statement, column);
      printf("%s|", value ? (const char *)value : "NULL");
    }
    putchar('\n');
  }
  return sqlite3_finalize(statement) == SQLITE_OK;
}

int main(int argc, char **argv) {
  sqlite3 *database;
  if (argc != 3 || sqlite3_open(argv[1], &database) != SQLITE_OK) {
    fputs("usage: sqlite_queries DATABASE ROWS\n", stderr);
    return 1;
  }
  for (size_t i = 0; i < sizeof statements / sizeof *statements; i++) {
    if (!execute(database, statements[i], atoi(argv[2]))) {
      fprintf(stderr, "%s\nin: %s\n", sqlite3_errmsg(database), statements[i]);
      return 1;
    }
  }
  return sqlite3_close(database) != SQLITE_OK;
}
