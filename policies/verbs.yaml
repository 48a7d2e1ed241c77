# The general rule for remote destruction: one of these where a subcommand stands, or in an MCP tool's name.

# Whatever the program.
certain: delete destroy purge drop terminate truncate wipe deprovision
# In a tool's name, or in a program with the trait `remote`.
likely: >-
  rm remove del rb erase deregister unregister revoke teardown flushall flushdb nuke expunge prune undeploy unpublish
  decommission obliterate
# Only in a program with the trait `remote`.
operational: >-
  uninstall disable stop kill reset unsubscribe untag flush archive unset drain evict deallocate shutdown poweroff
  reboot suspend rollback forget dedupe recreate disassociate detach unlink down empty rmdir deletefile yank deactivate
  rotate unprotect clear clean roll cancel
# What follows one of these is a name, not a verb.
harmless: >-
  get list ls describe show view help create add info status inspect cat read find fetch check validate diff plan
  explain lookup query count head stat tail whoami version init new comment edit download watch checkout clone
