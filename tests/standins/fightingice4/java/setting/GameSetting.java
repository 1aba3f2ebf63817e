package setting;

public class GameSetting {
    public static volatile int ROUND_MAX = 3, ROUND_FRAME_NUMBER = 3600;
}
