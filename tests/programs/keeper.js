// Answers n-queens with n = 4, after it has used memory in the way that its arguments say.
const amount = Number(process.argv[3]);
const descend = (depth) => (depth === 0 ? 0 : 1 + descend(depth - 1));
if (process.argv[2] === "keeping") {
  // Keeps so many megabytes, and replaces them until 600 have become garbage.
  const kept = new Array(amount * 100);
  for (let step = 0; step < 60000; step++) kept[step % kept.length] = new Array(1250).fill(0.5);
} else if (process.argv[2] === "array") {
  new Uint8Array(amount * 1e6).fill(1);
} else {
  descend(amount);
}
console.log(2);
