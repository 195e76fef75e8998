import unittest,life
class T(unittest.TestCase):
    def test_lonely(self):
        self.assertEqual(life.run({(1,1)},1),set())
if __name__=="__main__":
    unittest.main()
