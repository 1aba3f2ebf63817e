package setting;

public class LaunchSetting {
    public static int[] maxHp = {400, 400};
    public static char[] deviceTypes = {0, 0};
}
