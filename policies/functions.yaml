# What a call means in inline Python, JavaScript, Ruby, Perl, PHP and awk.
# `module.name` matches that module's function, `.name` any function or method of that name, and `name` a bare call.
import: require __import__ import importlib.import_module
path: path.join path.resolve .Path File.join
same: >-
  str String .read .decode .encode .toString .strip .trim .text .resolve .absolute path.abspath path.realpath
  path.normpath
glob: glob .glob .iglob .rglob .globSync
change-folder: .chdir
split: .split
empty-database: .drop_all .flushall .flushdb .deleteMany .dropDatabase
list: .iterdir os.listdir .readdirSync
expand: .expanduser .expandvars .expand_path
home: Path.home .homedir
cwd: .getcwd .cwd Dir.pwd
temp: .mkdtemp .mkdtempSync .gettempdir .tmpdir .mktmpdir .mktemp .TemporaryDirectory .makeTempDirSync .makeTempDir
variable: .getenv environ.get env.get ENV.fetch
base64: .b64decode .decode64 atob Buffer.from base64_decode decode_base64
print: print pprint .pprint puts p echo console.log console.error console.dir stdout.write print_r var_dump
open: open .open fopen .openSync
read: >-
  .readFileSync .readFile .createReadStream .readTextFile .readTextFileSync .read_text .read_bytes Bun.file dotenv_values File.read
  File.readlines File.binread IO.read file_get_contents readfile
write: >-
  .writeFileSync .writeFile .appendFileSync .appendFile .createWriteStream .writeTextFile .writeTextFileSync
  .write_text .write_bytes Bun.write File.write IO.write file_put_contents .truncateSync os.truncate os.chmod
  .chmodSync
copy: shutil.copy shutil.copy2 .copyfile .copytree .copyFileSync .copyFile .cpSync FileUtils.cp FileUtils.cp_r
move: shutil.move os.rename os.replace .renameSync fs.rename FileUtils.mv File.rename rename
delete: >-
  os.remove .unlink .unlinkSync .rmSync fs.rm promises.rm rm remove .rmdirSync fs.rmdir Deno.remove Deno.removeSync File.delete
  FileUtils.rm FileUtils.rm_f
delete-tree: .rmtree .rm_rf .rm_r .remove_dir .remove_entry .remove_tree fs.removeSync fs-extra.remove .emptyDirSync rimraf.sync
shell: >-
  system os.system Kernel.system .popen .Popen subprocess.run subprocess.call .check_call .check_output .getoutput
  .getstatusoutput os.execvp .execSync .execFileSync .execFile .spawnSync spawn child_process.spawn
  child_process.exec pty.spawn Bun.spawn shell_exec passthru .capture2 .capture3 qx
evaluate: eval exec
query: .execute .executescript .query
request: >-
  fetch requests.get requests.post requests.put requests.patch requests.delete httpx.get httpx.post httpx.put
  httpx.delete .urlopen request.Request axios.get axios.post axios.put axios.delete https.get http.get
  https.request HTTP.get HTTP.post
connect: .connect .create_connection .createConnection TCPSocket.new TCPSocket.open fsockopen
