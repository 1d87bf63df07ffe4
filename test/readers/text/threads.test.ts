import { expect, test } from "vitest";
import { gather } from "./samples.js";

async function dumpOf(text) {
  const { inputs, threadDumps } = await gather(text);
  expect(inputs[0].kinds).toEqual(["thread-dump"]);
  expect(threadDumps).toHaveLength(1);
  return threadDumps[0];
}

test("jstack", async () => {
  const dump = await dumpOf(`2027-01-02 04:01:14
Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):

"main" #1 prio=5 os_prio=0 cpu=9.1ms elapsed=3.2s tid=0x01 nid=0x2 waiting for monitor entry  [0x03]
   java.lang.Thread.State: BLOCKED (on object monitor)
\tat org.apache.hudi.client.transaction.lock.LockManager.lock(LockManager.java:71)
\t- waiting to lock <0xa1> (a java.lang.Object)

"cleaner" #20 daemon prio=5 os_prio=0 tid=0x04 nid=0x5 in Object.wait()  [0x06]
   java.lang.Thread.State: WAITING (on object monitor)
\tat java.lang.Object.wait(java.base@17.0.15/Native Method)
\t- waiting on <0xb2> (a java.util.LinkedList)
\tat java.lang.Object.wait(java.base@17.0.15/Object.java:338)
\t- locked <0xb2> (a java.util.LinkedList)
\t- locked <0xa1> (a java.lang.Object)

   Locked ownable synchronizers:
\t- <0xc3> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)

"VM Thread" os_prio=0 tid=0x07 nid=0x8 runnable

JNI global refs: 4, weak refs: 0

Found one Java-level deadlock:
"main":
\tat org.apache.hudi.client.transaction.lock.LockManager.lock(LockManager.java:71)
`);
  expect(dump).toMatchObject({ form: "jstack", deadlock: true });
  expect(dump.threads).toMatchObject([
    { name: "main", state: "BLOCKED", daemon: false, awaits: { id: "0xa1" }, holds: [], frames: [{ fileLine: 71 }] },
    { daemon: true, awaits: { id: "0xb2" }, holds: [{ id: "0xa1" }, { id: "0xc3" }], frames: [{}, { fileLine: 338 }] },
    { name: "VM Thread", state: null, daemon: true, frames: [] },
  ]);
});

test("jstack -F", async () => {
  const { threads } = await dumpOf(`Thread 11953: (state = BLOCKED)
 - sun.misc.Unsafe.park(boolean, long) @bci=0 (Compiled frame; information may be imprecise)
 - org.apache.hudi.async.HoodieAsyncService.waitForShutdown() @bci=9, line=103 (Interpreted frame)

Thread 11806: (state = IN_NATIVE)
 - java.net.SocketInputStream.read(byte[], int, int) @bci=0 (Interpreted frame)`);
  expect(threads).toMatchObject([
    { state: "WAITING", daemon: null, frames: [{ method: "park" }, { method: "waitForShutdown", fileLine: 103 }] },
    { state: "RUNNABLE" },
  ]);
});

test("Spark's UI, copied", async () => {
  const { threads } = await dumpOf(`Thread ID\tThread Name\tThread State\tThread Locks
61\tExecutor task launch worker for task 9\tBLOCKED\t
Blocked by Thread 62 Lock(java.lang.Object@77})
Lock(java.util.concurrent.ThreadPoolExecutor$Worker@12})
app//org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:343)
62\tconsumer\tRUNNABLE\tMonitor(java.lang.Object@77})
java.base@17.0.9/java.io.FileOutputStream.writeBytes(Native Method)`);
  expect(threads).toMatchObject([
    {
      name: "Executor task launch worker for task 9",
      awaits: { id: "77" },
      holds: [{ id: "12" }],
      frames: [{ method: "write" }],
    },
    {
      state: "RUNNABLE",
      holds: [{ id: "77", class: "java.lang.Object" }],
      frames: [{ class: "java.io.FileOutputStream" }],
    },
  ]);
});

test("Spark's UI, downloaded", async () => {
  const { threads } = await dumpOf(`"Driver" daemon prio=5 Id=9 WAITING on java.util.concurrent.FutureTask@5f
\tat java.base@17.0.9/jdk.internal.misc.Unsafe.park(Native Method)
\t-  waiting on java.util.concurrent.FutureTask@5f
\t-  locked java.lang.Object@6e`);
  expect(threads).toMatchObject([{ name: "Driver", daemon: true, awaits: { id: "5f" }, holds: [{ id: "6e" }] }]);
});
