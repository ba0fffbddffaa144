/** Answers n-queens with n = 4, after it has used memory in the way that its arguments say. */
public class Keeper {
    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    public static void main(String[] arguments) {
        int amount = Integer.parseInt(arguments[1]);
        switch (arguments[0]) {
            // Keeps so many megabytes, and replaces them until many times as much has become garbage.
            case "keeping":
                byte[][] kept = new byte[amount * 1000][];
                for (int step = 0; step < 15 * kept.length + 300_000; step++) kept[step % kept.length] = new byte[1000];
                break;
            case "array":
                java.util.Arrays.fill(new byte[amount * 1_000_000], (byte) 1);
                break;
            default:
                descend(amount);
        }
        System.out.println(2);
    }
}
