@"%~dp0..\{program}\python.exe" -m schoolgames %*
