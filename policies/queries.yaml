# Statements that destroy or empty a data store. Strings and comments are gone before these are tried.
- pattern: '(^|\n)(drop|truncate) (?!(temp|temporary) )\w'
  stop: [
    "DROP TABLE orders",
    "select $$it's$$; truncate orders",
    "do $$ begin drop table a; end $$",
    "/* tidy */ drop   schema public cascade",
  ]
  pass: ["SELECT 'drop table x'", "select 1 -- drop table x", "drop temporary table scratch"]
- pattern: '(^|\n|\) ?)(delete\sfrom|update\s\S+\sset)\s(?![^]*\bwhere\s(?!(1 ?= ?1|true|1)\s?$))'
  stop: ["DELETE FROM users", "delete from users where 1=1", "UPDATE users SET admin = true"]
  pass: ["DELETE FROM users WHERE id = 7", "update users set name = 'x'\nwhere id = 7"]
- pattern: '(^|\n)alter\s\w+\s[^]{1,300}\sdrop\s(?!(not|default|constraint|index)\b)'
  stop: ["ALTER TABLE users DROP COLUMN email"]
  pass: ["ALTER TABLE users ADD COLUMN age int", "alter table users alter column a drop not null"]
- pattern: '(^|\n)(grant all\b|reset (master|binary logs)|purge binary logs|shutdown\b)'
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
