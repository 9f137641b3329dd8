SET client_min_messages = warning;
DROP DATABASE IF EXISTS shop (FORCE);
CREATE DATABASE shop;
