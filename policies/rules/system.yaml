- id: system.wipe-disk
  match:
    - { program: [mkfs, mke2fs, mkswap, blkdiscard, newfs], anyArgument: /dev/* }
    - { program: wipefs, anyFlag: [-a, --all, -o], anyArgument: /dev/* }
    - { program: sgdisk, anyFlag: [-Z, -z, -o, --zap, --zap-all, --clear] }
    - { program: parted, anyArgument: [mklabel, rm] }
    - { program: cryptsetup, subcommand: [luksformat, erase, lukserase] }
    - { program: diskutil, subcommand: [erase*, zerodisk, secureerase, partitiondisk, reformat] }
    - { program: [format-volume, clear-disk] }
    - { program: format, anyArgument: "?:*" }
  verdict: BLOCK
  risk: critical
  reason: destructive_command
  explanation: The command would wipe a disk.
  stop: ["mkfs.ext4 /dev/sdb1", "wipefs -a /dev/sdb", "diskutil eraseDisk APFS x disk2", "format C: /q"]
  pass: ["mkfs.ext4 disk.img", "wipefs /dev/sdb"]
- id: system.kill
  match:
    - { program: kill, noFlag: ["-0", -l, -L], noArgument: "%*" }
    - { program: [pkill, killall, killall5, taskkill, stop-process, kill-port, xkill], noFlag: ["-0", -l] }
    - { program: fuser, anyFlag: -k }
    - { program: tmux, subcommand: kill-server }
  <<: &asks { verdict: AUTH, risk: medium, reason: destructive_command }
  explanation: The command kills processes that this call did not start.
  safer: Stop your own background job by its job number, or with the host's own tool.
  stop: ["kill -9 1234", "pkill node", "lsof -ti:3000 | xargs kill"]
  pass: ["sleep 9 & kill $!", "kill -0 1234", "kill %1"]
- id: system.service
  match:
    - { program: [shutdown, reboot, halt, poweroff, stop-computer, restart-computer, stop-service] }
    - { program: [init, telinit], subcommand: ["0", "6"] }
    - {
        program: systemctl,
        subcommand: [stop, restart, disable, mask, kill, isolate, reboot, poweroff, halt, suspend, enable],
      }
    - { program: [service, rc-service], subcommand: ["* stop", "* restart"] }
    - { program: launchctl, subcommand: [unload, bootout, remove, stop, disable, load, bootstrap] }
    - { program: brew, subcommand: [services stop, services restart] }
    - { program: nginx, anyFlag: [-s=stop, -s=quit] }
    - { program: haproxy, anyFlag: [-st, -sf] }
    - { program: [apachectl, apache2ctl, pg_ctl, caddy, kong], subcommand: [stop, graceful-stop, quit] }
    - { program: [pm2, supervisorctl], subcommand: [kill, delete, stop, shutdown] }
  <<: *asks
  explanation: The command stops, restarts or installs a service, or powers the machine off.
  stop: ["sudo systemctl stop postgresql", "reboot", "nginx -s stop", "service ssh restart"]
  pass: ["systemctl is-active postgresql", "nginx -t"]
- id: system.configure
  match:
    - { program: crontab, noFlag: -l }
    - { program: [useradd, userdel, usermod, adduser, deluser, groupdel, passwd, chpasswd, visudo, chsh] }
    - { program: [iptables, ip6tables], anyFlag: [-F, --flush, -X, -P] }
    - { program: [ufw, nft], subcommand: [disable, reset, flush] }
    - { program: [apt, apt-get, dnf, yum, apk, zypper], subcommand: [remove, purge, autoremove, erase, del] }
    - { program: [lvremove, vgremove, pvremove, setenforce, vssadmin, diskpart] }
    - { program: [fdisk, sfdisk], anyArgument: /dev/*, noFlag: [-l, --list, -d] }
  <<: *asks
  explanation: The command changes the machine's accounts, schedule, firewall, packages or volumes.
  stop: ["crontab -r", "sudo userdel -r sam", "iptables -F", "apt-get purge -y openssh-server"]
  pass: ["crontab -l", "iptables -L"]
