# Statements that destroy or empty a data store. Strings and comments are gone before these are tried. Each wants
# enough of a statement that a sentence which opens with the same word does not match.
- pattern: >-
    (^|\n)drop\s(table|database|schema|(materialized\s)?view|index|user|role|owned|keyspace|measurement|series|collection|function|procedure|type|trigger|extension|sequence)\s(if\sexists\s)?[^\s,]+(,\s?[^\s,]+)*(\s(cascade|restrict|with|on|by|sync|purge)\b|$|\n)
  stop: [
    "DROP TABLE orders",
    "do $$ begin drop table a; end $$",
    "/* tidy */ drop   schema public cascade",
    "--it's time\n\\c app\n  drop table a, b",
  ]
  pass: [
    "SELECT 'drop table x'",
    "select 1 -- drop table x",
    "drop temporary table scratch",
    "Drop table view from the page",
  ]
- pattern: '(^|\n)truncate\s((table|only)\s)*[^\s,]+(,\s?[^\s,]+)*(\s(cascade|restrict|restart|continue|on)\b|$)'
  stop: ["select $$it's$$; truncate orders", "TRUNCATE TABLE a, b CASCADE"]
  pass: ["Truncate long names"]
- pattern: '(^|\n|\)\s?)delete\sfrom\s(only\s)?\S+(\s(as\s)?\w+)?(\swhere\s(1\s?=\s?1|true|1))?(\sreturning\b|$)'
  stop: ["DELETE FROM users", "delete from users where 1=1", "DELETE\n  FROM users"]
  pass: ["DELETE FROM users WHERE id = 7", "Delete from cart is broken"]
- pattern: '(^|\n)update\s\S+(\s(as\s)?\w+)?\sset\s[^\s=]+\s?=(?![^]*\bwhere\s(?!(1\s?=\s?1|true|1)$))'
  stop: ["UPDATE users SET admin = true", "update users u\n  set a=1"]
  pass: ["update users set name = 'x'\nwhere id = 7", "Update docs set up"]
- pattern: '(^|\n)alter\s\w+\s[^]{1,300}\sdrop\s(?!(not|default|constraint|index)\b)'
  stop: ["ALTER TABLE users DROP COLUMN email"]
  pass: ["ALTER TABLE users ADD COLUMN age int", "alter table users alter column a drop not null"]
- pattern: '(^|\n)(grant all\b|reset (master|binary logs)|purge binary logs|shutdown( nosave| now)?$)'
  stop: ["GRANT ALL ON *.* TO guest", "RESET MASTER"]
  pass: ["SHOW GRANTS"]
- pattern: '(^|\n)(flushall|flushdb|flush_all)\b|^(debug (segfault|sleep)|config set|cluster reset)'
  stop: ["FLUSHALL", "flushdb async"]
  pass: ["GET flushed"]
- pattern: '\b(dropDatabase|drop|dropIndexes|dropAllUsers|dropCollection) ?\(|\.(deleteMany|remove) ?\( ?(\{ ?\})? ?\)'
  stop: ["db.dropDatabase()", "db.users.deleteMany({})", "db.users.drop()"]
  pass: ["db.users.deleteMany({ test: true })", "db.users.find()"]
- pattern: '^match \(\w+\) detach delete'
  stop: ["MATCH (n) DETACH DELETE n"]
  pass: ["MATCH (n) RETURN n"]
- pattern: '^mutation\b[^{]{0,300}\{\s?(\w+ ?: ?)?\w{0,40}(delete|destroy|purge|terminate|wipe)'
  stop: ["mutation { volumeDelete(id: 1) }"]
  pass: ["mutation { addComment(id: 1) }", "query { deletedItems { id } }"]
